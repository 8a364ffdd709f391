#include "games/checkers/tables/wdl_survey.hpp"

#include "base/abandon.hpp"
#include "base/parallel.hpp"
#include "games/checkers/notation.hpp"

namespace playout::checkers {
namespace {

class WdlVerifier {
 public:
  WdlVerifier(const Tables& tables, Material material, int threads, Control& control)
      : tables_(tables),
        table_(*tables.find_wdl(material)),
        distances_(tables.find(material).get()),
        rules_(tables.variant(), kWhite, tables.variant().draw_after),
        own_(ArmyIndex(material.men, material.kings).all()),
        enemy_(ArmyIndex(material.enemy_men, material.enemy_kings).all()),
        threads_(threads),
        control_(control) {}

  void check_all() const {
    std::array<std::atomic<uint64_t>, 3> by_value{};
    parallel_for(enemy_.size(), threads_, control_, [&](int /*worker*/, uint64_t column) {
      const Army enemy = enemy_[column].turned();
      std::array<uint64_t, 3> counts{};
      for (const Army own : own_) {
        if (!own.overlaps(enemy)) ++counts[check(own.against(enemy)) + 1];
      }
      for (size_t i = 0; i < counts.size(); ++i) by_value[i] += counts[i];
      control_.advance(counts[0] + counts[1] + counts[2]);
    });
    abandon_if_stopped(control_);
    const Census stated = table_.census();
    if (stated.lost != by_value[0] || stated.drawn != by_value[1] || stated.won != by_value[2]) {
      table_.file().refuse("disagrees with its own counts");
    }
  }

  // Only positions without a capture are drawn, since the file holds no others.
  void check_sample(uint64_t sample, uint64_t seed, uint64_t positions) const {
    parallel_for(sample, threads_, control_, [&](int /*worker*/, uint64_t number) {
      Random random(mix(seed, number));
      for (;;) {
        const Army own = own_[random.below(static_cast<int>(own_.size()))];
        const Army enemy = enemy_[random.below(static_cast<int>(enemy_.size()))].turned();
        if (own.overlaps(enemy) || capturers(tables_.variant(), own.against(enemy)) != 0) continue;
        check(own.against(enemy));
        return control_.advance((number + 1) * positions / sample - number * positions / sample);
      }
    });
    abandon_if_stopped(control_);
  }

 private:
  // Returns the value.
  int check(const Position& position) const {
    abandon_if_stopped(control_);
    MoveList moves;
    rules_.generate(position, moves);
    const int value = best_value(position, moves, [&](const Position& next) { return tables_.wdl_value(next); });
    if (tables_.probe_wdl(position).value_or(value) != value) refuse("the moves of", position);
    if (distances_ != nullptr && distances_->at(Placement::of(position)).value != value) {
      refuse("the table of distances at", position);
    }
    return value;
  }

  [[noreturn]] void refuse(std::string_view witness, const Position& position) const {
    table_.file().refuse(cat("disagrees with ", witness, ' ', position_text(rules_, position)));
  }

  const Tables& tables_;
  const WdlTable& table_;
  const Table* distances_;
  Rules rules_;
  std::vector<Army> own_;
  std::vector<Army> enemy_;
  int threads_;
  Control& control_;
};

}  // namespace

void verify_wdl_table(const Tables& tables, Material material, uint64_t sample, uint64_t seed, int threads,
                      Control& control) {
  const WdlVerifier verifier(tables, material, threads, control);
  const uint64_t positions = TableIndex(material).size();
  sample >= positions ? verifier.check_all() : verifier.check_sample(sample, mix(seed, material.id()), positions);
}

}  // namespace playout::checkers
