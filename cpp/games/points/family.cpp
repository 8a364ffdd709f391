#include "games/points/family.hpp"

#include <algorithm>

namespace playout::points {
namespace {

constexpr std::string_view kGridEdges =
    "a1-a2 a1-b1 a1-b2 a2-a3 a2-b2 a3-b2 a3-b3 b1-b2 b1-c1 b2-b3 b2-c1 b2-c2 b2-c3 b3-c3 c1-c2 c2-c3";
constexpr std::string_view kPongHauKiEdges = "a1-a3 a1-b2 a1-c1 a3-b2 b2-c1 b2-c3 c1-c3";
constexpr std::string_view kEinsperrenEdges = "a1-a2 a1-b2 a1-c1 a2-a3 a2-b2 a3-b2 b2-c1 b2-c2 b2-c3 c1-c2 c2-c3";

Figure parse_edges(std::string text) {
  for (size_t at = text.find(" -"); at != std::string::npos; at = text.find(" -", at - (at > 0 ? 1 : 0))) {
    text.erase(at, 1);
  }
  for (size_t at = text.find("- "); at != std::string::npos; at = text.find("- ", at)) text.erase(at + 1, 1);

  Figure figure;
  std::vector<std::pair<Coordinates, Coordinates>> edges;
  for (const std::string& edge : words(text)) {
    const Strings ends = split(edge, "-");
    const auto one = parse_coordinates(ends.front());
    const auto other = parse_coordinates(ends.back());
    if (ends.size() != 2 || !one || !other || *one == *other) {
      throw NotationError(cat("an edge is two different points from a1 to h8, as in a1-b2, not ", quote(edge)));
    }
    edges.emplace_back(*one, *other);
    for (const Coordinates end : {*one, *other}) {
      if (std::ranges::count(figure.points, end) == 0) figure.points.push_back(end);
    }
  }
  if (edges.empty()) throw NotationError("a board needs at least one edge");
  if (figure.points.size() > kMaxPoints) {
    throw NotationError(cat("a board has at most ", kMaxPoints, " points, not ", figure.points.size()));
  }

  std::ranges::sort(figure.points, {}, [](Coordinates point) { return point.file - 8 * point.rank; });
  const auto index = [&](Coordinates point) {
    return static_cast<int>(std::ranges::find(figure.points, point) - figure.points.begin());
  };
  for (const auto& [one, other] : edges) {
    figure.neighbours[index(one)] |= bit32(index(other));
    figure.neighbours[index(other)] |= bit32(index(one));
  }
  return figure;
}

std::array<uint32_t, 2> parse_start(const Figure& figure, std::string_view text) {
  const Strings parts = split(text, "/");
  if (parts.size() != 2) throw NotationError("expected each player's points, as in 'a3 c3/a1 c1'");
  const auto cubes = parse_cubes(figure, parts);
  if (cubes[0] == 0 || cubes[1] == 0) throw NotationError("each player needs at least one cube");
  return cubes;
}

Figure blocking_game(OptionReader& options, std::string_view edges, std::string_view start) {
  Figure figure;
  std::string_view reading = "edges";
  try {
    options.text("edges", edges, "the board: pairs of points from a1 to h8, up to 32 points",
                 [&](const std::string& text) {
                   figure = parse_edges(text);
                   return join(edge_names(figure), " ");
                 });
    reading = "start";
    options.text("start", start, "player 0's points, a slash, and player 1's", [&](const std::string& text) {
      figure.start = parse_start(figure, text);
      return cat(join(point_names(figure, figure.start[0]), " "), '/', join(point_names(figure, figure.start[1]), " "));
    });
  } catch (const NotationError& error) {
    options.refuse(cat(reading, ": ", error.what()));
  }
  return figure;
}

Figure row_game(int cubes, bool slides) {
  Figure figure = parse_edges(std::string(kGridEdges));
  if (!slides) figure.neighbours = {};
  figure.cubes_to_place = cubes;
  figure.slides = slides;
  figure.rows_win = true;
  return figure;
}

}  // namespace

Family::AnyRules Family::make(std::string_view name, OptionReader& options) {
  if (name == "tic_tac_toe") return Rules(row_game(5, false));
  Figure figure;
  if (name == "tapatan") {
    figure = row_game(3, true);
  } else if (name == "pong_hau_ki") {
    figure = blocking_game(options, kPongHauKiEdges, "a3 c3/a1 c1");
  } else {
    figure = blocking_game(options, kEinsperrenEdges, "a1 a3 c2/a2 c1 c3");
  }
  figure.draw_after = options.draw_after(200, "slides");
  return Rules(figure);
}

Facts Family::facts(const Rules& rules) {
  return {.seats = Seats::numbered(2, kCubeMarks),
          .opening_plies = 1,  // a second random move would already decide many of these games
          .longest_game = std::min(2 * rules.figure().cubes_to_place, rules.size()) + rules.draw_after()};
}

}  // namespace playout::points
