// What lies behind the handles of a battle and of a replay.
#pragma once

#include <mutex>

#include "host/c/boundary.hpp"

namespace wf::c {

/// A battle, or a replay or an environment that its battles' handles share. One C call may make several C++ calls or
/// keep a reference that the battle gave it, so it holds the lock throughout.
struct SharedBattle {
  template <class Kind>
  explicit SharedBattle(Kind made) : it(std::move(made)) {}

  std::variant<Battle, Replay, Environment> it;
  std::mutex mutex;
};

}  // namespace wf::c

struct wf_battle {
  std::shared_ptr<wf::c::SharedBattle> shared;
  int index = 0;  ///< Within an environment.
};

namespace wf::c {

/// `make()` returns the battle, or the replay.
template <class Handle, class Make>
wf_status create_battle(Handle** out, const Make& make) noexcept {
  return create(out, [&] { return std::make_shared<SharedBattle>(make()); });
}

inline void throw_if_refused(const std::optional<std::string>& reason) {
  if (reason) throw Refused(*reason);
}

/// Returns `work(the battle)`.
template <class Work>
auto with_battle(const wf_battle* battle, const Work& work) {
  SharedBattle& shared = *WF_GIVEN(battle).shared;
  const std::lock_guard lock(shared.mutex);
  if (const auto* environment = std::get_if<Environment>(&shared.it)) return work(environment->battle(battle->index));
  const Battle* own = std::get_if<Battle>(&shared.it);
  return work(own != nullptr ? *own : std::get<Replay>(shared.it).battle());
}

/// Calls `work` on the replay or the environment behind a handle.
template <class Kind, class Work>
void with_locked(SharedBattle& shared, const Work& work) {
  const std::lock_guard lock(shared.mutex);
  work(std::get<Kind>(shared.it));
}

template <class Work>
wf_status read_battle(const wf_battle* battle, const Work& work) noexcept {
  return guard([&] { with_battle(battle, work); });
}

template <class Work>
wf_status change_battle(wf_battle* battle, const Work& work) noexcept {
  return guard([&] {
    SharedBattle& shared = *WF_GIVEN(battle).shared;
    const std::lock_guard lock(shared.mutex);
    if (std::holds_alternative<Environment>(shared.it))
      throw Error("the battle is an environment's, and only the environment changes it");
    Battle* own = std::get_if<Battle>(&shared.it);
    if (own == nullptr) throw Error("the battle is a replay's, and only the replay changes it");
    work(*own);
  });
}

}  // namespace wf::c
