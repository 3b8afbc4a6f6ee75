/* Reading and writing the text of positions and actions. */
#ifndef PR_TEXT_H
#define PR_TEXT_H

#include <stdbool.h>

/* A read that fails sets `failed` and gives a harmless value, so a parser checks once at the end.
 */
typedef struct {
  const char *at, *end;
  bool failed;
} Reader;

typedef struct {
  char *at;
} Writer;

static inline char peek(const Reader *reader) {
  return (char)(reader->at < reader->end ? *reader->at : '\0');
}

static inline bool take(Reader *reader, char wanted) {
  const bool found = peek(reader) == wanted;
  reader->at += found;
  return found;
}

static inline void expect(Reader *reader, char wanted) { reader->failed |= !take(reader, wanted); }

static inline bool take_word(Reader *reader, const char *word) {
  Reader ahead = *reader;
  for (; *word; word++)
    if (!take(&ahead, *word))
      return false;
  *reader = ahead;
  return true;
}

/* The next character's place in `letters`, or -1 if it is not there. */
static inline int take_letter(Reader *reader, const char *letters) {
  for (int place = 0; letters[place]; place++)
    if (take(reader, letters[place]))
      return place;
  return -1;
}

static inline int read_letter(Reader *reader, const char *letters) {
  const int place = take_letter(reader, letters);
  reader->failed |= place < 0;
  return place < 0 ? 0 : place;
}

/* The next character, as its distance from `first`. It must be below `count`. */
static inline int read_offset(Reader *reader, char first, int count) {
  const int offset = peek(reader) - first;
  if (offset < 0 || offset >= count) {
    reader->failed = true;
    return 0;
  }
  reader->at++;
  return offset;
}

static inline int read_digit(Reader *reader, int most) {
  return read_offset(reader, '0', most + 1);
}

static inline int read_number(Reader *reader, int most) {
  int number = read_digit(reader, 9);
  while (number <= most && peek(reader) >= '0' && peek(reader) <= '9')
    number = 10 * number + read_digit(reader, 9);
  reader->failed |= number > most;
  return number > most ? 0 : number;
}

static inline int read_square(Reader *reader, int columns, int rows) {
  const int column = read_offset(reader, 'a', columns);
  return column + 8 * read_offset(reader, '1', rows);
}

/* Some of `letters`, or `-` for none, as a bit set. */
static inline int read_set(Reader *reader, const char *letters) {
  int set = 0;
  for (int place; (place = take_letter(reader, letters)) >= 0;)
    set |= 1 << place;
  if (!set)
    expect(reader, '-');
  return set;
}

static inline void put(Writer *writer, int letter) { *writer->at++ = (char)letter; }

static inline void put_word(Writer *writer, const char *word) {
  while (*word)
    put(writer, *word++);
}

static inline void put_number(Writer *writer, int number) {
  int power = 1;
  while (number / power >= 10)
    power *= 10;
  for (; power; power /= 10)
    put(writer, '0' + number / power % 10);
}

static inline void put_square(Writer *writer, int square) {
  put(writer, 'a' + (square & 7));
  put(writer, '1' + (square >> 3 & 7));
}

static inline void put_set(Writer *writer, int set, const char *letters) {
  for (int place = 0; letters[place]; place++)
    if (set >> place & 1)
      put(writer, letters[place]);
  if (!set)
    put(writer, '-');
}

/* Two numbers, such as the scores: `3-1`. */
static inline void put_pair(Writer *writer, const unsigned char pair[2]) {
  put_number(writer, pair[0]);
  put(writer, '-');
  put_number(writer, pair[1]);
}

static inline void read_pair(Reader *reader, unsigned char pair[2], int most) {
  pair[0] = (unsigned char)read_number(reader, most);
  expect(reader, '-');
  pair[1] = (unsigned char)read_number(reader, most);
}

#endif
