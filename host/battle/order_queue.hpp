#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "host/battle/any_order.hpp"

namespace wf::detail {

/// The scenario's orders that are still to be given, and the reasons why earlier ones failed.
class OrderQueue {
 public:
  struct Data {
    std::vector<ScheduledOrder> schedule;  ///< In reverse, so that the next is last.
    std::vector<Refusal> refusals;         ///< Oldest first.
  };

  explicit OrderQueue(Data data) : data_(std::move(data)) {}

  [[nodiscard]] const Data& data() const { return data_; }

  /// Removes and returns the next order, if its tick has come.
  std::optional<AnyOrder> take_due(std::int64_t tick) {
    if (data_.schedule.empty() || data_.schedule.back().tick > tick) return std::nullopt;
    AnyOrder order = std::move(data_.schedule.back().order);
    data_.schedule.pop_back();
    return order;
  }

  void add_refusal(Refusal refusal) {
    if (data_.refusals.size() >= kMaxRefusals) data_.refusals.erase(data_.refusals.begin());
    data_.refusals.push_back(std::move(refusal));
  }

 private:
  static constexpr std::size_t kMaxRefusals = 1000;

  Data data_;
};

}  // namespace wf::detail
