#include "games/checkers/tables/survey.hpp"

#include "base/abandon.hpp"
#include "base/parallel.hpp"
#include "games/checkers/notation.hpp"

namespace playout::checkers {
namespace {

Position position_numbered(const TableIndex& index, uint32_t wanted) {
  Position found;
  uint32_t number = wanted - wanted % index.slice_size();
  index.for_each_in(index.slices()[wanted / index.slice_size()], [&](const Placement& placement) {
    if (number++ == wanted) found = placement.position();
  });
  return found;
}

}  // namespace

TableCounts count_table(const Table& table, int long_plies, Control& control) {
  TableCounts counts;
  uint32_t longest = 0;
  for (uint32_t number = 0; number < table.index().size(); ++number) {
    abandon_if_stopped(control);
    const Verdict verdict = table.at(number);
    const int win = verdict.value > 0 ? verdict.plies : 0;
    counts.won += win > 0 ? 1 : 0;
    counts.drawn += verdict.value == 0 ? 1 : 0;
    counts.long_wins += win > long_plies ? 1 : 0;
    if (win > counts.longest_win) {
      counts.longest_win = win;
      longest = number;
    }
  }
  counts.lost = table.index().size() - counts.won - counts.drawn;
  counts.longest_from = position_numbered(table.index(), longest);
  control.advance(table.index().size());
  return counts;
}

void verify_table(const Tables& tables, Material material, int threads, Control& control) {
  const Rules rules(tables.variant(), kWhite, tables.variant().draw_after);
  const Table& table = *tables.find(material);
  const TableIndex& index = table.index();
  const std::vector<Placement> slices = index.slices();
  if (slices.size() * index.slice_size() != index.size()) throw std::logic_error("the table index has gaps");

  parallel_for(slices.size(), threads, control, [&](int /*worker*/, uint64_t slice) {
    uint32_t number = static_cast<uint32_t>(slice) * index.slice_size();
    index.for_each_in(slices[slice], [&](const Placement& placement) {
      abandon_if_stopped(control);
      if (index.number(placement) != number) throw std::logic_error("the table index is out of order");
      const Position position = placement.position();
      MoveList moves;
      rules.generate(position, moves);
      Verdict best{-1, 0};
      for (const Move move : moves) {
        if (const Verdict worth = tables.worth(position, move); worth.better_than(best)) best = worth;
      }
      if (table.at(number++) != best) {
        table.file().refuse(cat("disagrees with the moves of ", position_text(rules, position)));
      }
    });
    control.advance(index.slice_size());
  });
  abandon_if_stopped(control);
}

}  // namespace playout::checkers
