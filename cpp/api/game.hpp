// A game with its options: immutable, and cheap to copy.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "api/registry.hpp"
#include "game/facts.hpp"
#include "game/options.hpp"

namespace playout::api {

class Game {
 public:
  static Strings names();
  static Game load(std::string_view spec, const Settings& overrides = {});

  const std::string& name() const { return data_->name; }
  const Options& options() const { return data_->options; }
  // With every option, or only those that are not at their default.
  std::string spec(bool full = false) const { return spec_text(name(), options(), full); }

  int num_players() const;
  int num_actions() const;
  std::vector<int> observation_shape() const;
  size_t observation_size() const;
  const Facts& facts() const { return data_->facts; }

  // Calls visitor(rules) with the rules as their own type.
  decltype(auto) visit(auto&& visitor) const { return std::visit(visitor, data_->rules); }
  // Null if the rules are of another type.
  template <class R>
  const R* rules_as() const {
    return std::get_if<R>(&data_->rules);
  }

  bool operator==(const Game& other) const { return data_ == other.data_ || spec(true) == other.spec(true); }

 private:
  struct Data {
    std::string name;
    Options options;
    AnyRules rules;
    Facts facts;
  };

  explicit Game(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace playout::api
