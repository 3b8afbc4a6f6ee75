// Reads and writes the words of the line protocol.
#pragma once

#include <istream>
#include <iterator>
#include <locale>
#include <sstream>
#include <string>
#include <vector>

#include "facts.hpp"

namespace arena::detail {

// Its numbers are exact, and spelt the same whatever locale the bot has set.
inline std::stringstream plain_stream(const std::string &text = "") {
  std::stringstream stream(text);
  stream.imbue(std::locale::classic());
  stream.precision(17);
  return stream;
}

template <typename T> T next(std::istream &words) {
  T word{};
  words >> word;
  return word;
}

template <typename T> std::vector<T> all(std::istream &words) {
  return {std::istream_iterator<T>(words), std::istream_iterator<T>()};
}

// The rest of the line, with its escapes undone.
inline std::string rest(std::istream &words) {
  std::string text;
  words.ignore();
  for (char each; words.get(each);) {
    if (each == '\\' && words.get(each)) {
      each = each == 'n' ? '\n' : each == 'r' ? '\r' : each;
    }
    text += each;
  }
  return text;
}

// `text` on one line.
inline std::string escaped(const std::string &text) {
  std::string line;
  for (char each : text) {
    if (each == '\\' || each == '\n' || each == '\r') {
      line += '\\';
    }
    line += each == '\n' ? 'n' : each == '\r' ? 'r' : each;
  }
  return line;
}

inline void read_pair(std::istream &words, Facts &pairs) {
  auto name = next<std::string>(words);
  pairs[name] = rest(words);
}

} // namespace arena::detail
