// Reads the values of an observation's `see` lines.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace arena {

// Each value by its path, such as "stacks.0.square".
using Facts = std::map<std::string, std::string>;

// A place among the facts: a value, a list or a message.
struct Field {
  const Facts &facts;
  std::string path;

  Field operator/(const std::string &name) const {
    return {facts, path.empty() ? name : path + "." + name};
  }

  std::string text() const {
    auto found = facts.find(path);
    return found == facts.end() ? "" : found->second;
  }

  bool is_present() const {
    auto next = facts.lower_bound(path);
    return next != facts.end() &&
           (next->first == path || next->first.rfind(path + ".", 0) == 0);
  }
};

inline void read(const Field &field, std::string &value) {
  value = field.text();
}

inline void read(const Field &field, bool &value) {
  value = field.text() == "true";
}

inline void read(const Field &field, int &value) {
  value = field.is_present() ? std::stoi(field.text()) : 0;
}

template <typename T> void read(const Field &field, std::vector<T> &values) {
  int size = 0;
  read(field, size);
  values.resize(size);
  for (int index = 0; index < size; ++index) {
    read(field / std::to_string(index), values[index]);
  }
}

template <typename T> void read(const Field &field, std::optional<T> &value) {
  if (field.is_present()) {
    read(field, value.emplace());
  }
}

} // namespace arena
