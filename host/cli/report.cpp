#include "report.hpp"

#include <cerrno>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <system_error>

#include "warfield/error.hpp"

namespace wf::cli {

using Json = nlohmann::ordered_json;

Report::Report() : object_(std::make_shared<Json>(Json::object())) {}

Json& Report::at(const std::string& key) { return (*object_)[Json::json_pointer("/" + key)]; }

void Report::say(const std::string& line) { sentences_ += line + "\n"; }

void Report::set(const std::string& key, const std::string& text) { at(key) = text; }
void Report::set(const std::string& key, double number) { at(key) = number; }
void Report::set(const std::string& key, const std::vector<std::string>& texts) { at(key) = texts; }
void Report::set_whole(const std::string& key, std::int64_t number) { at(key) = number; }
void Report::set_bool(const std::string& key, bool truth) { at(key) = truth; }
void Report::set_null(const std::string& key) { at(key) = nullptr; }
void Report::set_empty_list(const std::string& key) { at(key) = Json::array(); }

void Report::set(const std::string& key, std::span<const int> numbers) { at(key) = numbers; }
void Report::set(const std::string& key, Cell cell) { at(key) = {cell.x, cell.y}; }
void Report::set(const std::string& key, std::span<const Cell> cells) {
  Json& list = at(key) = Json::array();
  for (const Cell cell : cells) list.push_back({cell.x, cell.y});
}
void Report::set(const std::string& key, std::span<const Crossing> links) {
  Json& list = at(key) = Json::array();
  for (const auto& [link, from, to] : links) list.push_back({{"from", {from.x, from.y}}, {"to", {to.x, to.y}}});
}

void Report::print(bool as_json) const {
  const std::string text = as_json ? object_->dump() + "\n" : sentences_;
  if (std::fputs(text.c_str(), stdout) == EOF || std::fflush(stdout) == EOF) {
    throw Error("standard output cannot be written: " + std::generic_category().message(errno), Error::Cause::disk);
  }
}

void warn(const std::string& message) { std::fputs(("warning: " + message + "\n").c_str(), stderr); }

}  // namespace wf::cli
