#include "host/fields/link_table.hpp"

#include "kernels/cpu/arc_order.hpp"

namespace wf::detail {

std::shared_ptr<const LinkTable> LinkTable::of(std::vector<kernels::Arc> arcs) {
  return arcs.empty() ? nullptr : std::make_shared<const LinkTable>(std::move(arcs));
}

LinkTable::LinkTable(std::vector<kernels::Arc> arcs) : by_start_(std::move(arcs)), by_end_(by_start_) {
  std::ranges::sort(by_start_, starts_before);
  std::ranges::sort(by_end_, {}, cpu::by_end_order);
}

bool LinkTable::starts_before(const kernels::Arc& a, const kernels::Arc& b) {
  return a.from != b.from ? kernels::reads_before(a.from, b.from) : a.link < b.link;
}

kernels::Links links_of(const std::shared_ptr<const LinkTable>& table) {
  return table ? kernels::Links{table->by_start_, table->by_end_} : kernels::Links{};
}

DeviceLinks::DeviceLinks(kernels::Backend& backend, std::shared_ptr<const LinkTable> links)
    : table(std::move(links)), upload(backend), view(links_of(table)) {
  if (!backend.shares_host_memory()) view = {upload(view.by_start)};
}

std::shared_ptr<const DeviceLinks> to_device(kernels::Backend& backend, std::shared_ptr<const LinkTable> table) {
  return table ? std::make_shared<const DeviceLinks>(backend, std::move(table)) : nullptr;
}

std::shared_ptr<const LinkTable> reversed(const std::shared_ptr<const LinkTable>& table) {
  std::vector<kernels::Arc> arcs;
  for (const kernels::Arc& arc : links_of(table).by_start) arcs.push_back({arc.to, arc.from, arc.cost, arc.link});
  return LinkTable::of(std::move(arcs));
}

}  // namespace wf::detail
