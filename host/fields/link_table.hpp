#pragma once

#include <memory>
#include <vector>

#include "kernels/rules/links.hpp"
#include "kernels/staging.hpp"

namespace wf::detail {

/// The arcs that one mover may take, in host memory. It never changes.
class LinkTable {
 public:
  /// Null if there are no arcs, so that a world without links pays nothing.
  static std::shared_ptr<const LinkTable> of(std::vector<kernels::Arc> arcs);
  explicit LinkTable(std::vector<kernels::Arc> arcs);

  static bool starts_before(const kernels::Arc& a, const kernels::Arc& b);

 private:
  friend kernels::Links links_of(const std::shared_ptr<const LinkTable>& table);

  std::vector<kernels::Arc> by_start_;
  std::vector<kernels::Arc> by_end_;
};

/// The table may be null.
kernels::Links links_of(const std::shared_ptr<const LinkTable>& table);

/// The same links, each from its end to its start.
std::shared_ptr<const LinkTable> reversed(const std::shared_ptr<const LinkTable>& table);

/// A table, which is not null, with its copy on a device.
struct DeviceLinks {
  DeviceLinks(kernels::Backend& backend, std::shared_ptr<const LinkTable> links);

  std::shared_ptr<const LinkTable> table;
  kernels::Upload<kernels::Arc> upload;
  kernels::Links view;
};

/// Null for a null table.
std::shared_ptr<const DeviceLinks> to_device(kernels::Backend& backend, std::shared_ptr<const LinkTable> table);

inline std::shared_ptr<const LinkTable> table_of(const std::shared_ptr<const DeviceLinks>& links) {
  return links ? links->table : nullptr;
}

}  // namespace wf::detail
