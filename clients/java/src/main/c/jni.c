/* Lets Java call the native rules. Arguments and results pass through a direct buffer, which is
 * much quicker than reading and writing Java's arrays from here. See Scratch.java. */
#include <jni.h>
#include <stdint.h>

#include "pyramid_rules.h"

typedef struct Scratch {
  pr_state state;
  char text[1024];
  union {
    pr_action actions[PR_MAX_ACTIONS];
    pr_piece pieces[PR_MAX_PIECES];
    pr_facts facts;
    pr_outcome outcome;
  } result;
  pr_state made[PR_MAX_CHILDREN];
} Scratch;

#define METHOD(type, name, ...)                                                                    \
  JNIEXPORT type JNICALL Java_arena_nativerules_Library_##name(JNIEnv *java, jclass library,       \
                                                               __VA_ARGS__)
#define AT ((Scratch *)(intptr_t)at)

METHOD(jlong, address, jobject buffer) {
  return (intptr_t)(*java)->GetDirectBufferAddress(java, buffer);
}

METHOD(jstring, errorText, jint error) { return (*java)->NewStringUTF(java, pr_error_text(error)); }

METHOD(jint, start, jlong at, jint length) { return pr_start(AT->text, length, AT->made); }

METHOD(jint, parsePosition, jlong at, jint length, jlong seed) {
  return pr_parse_position(AT->text, length, &(uint64_t){seed}, AT->made);
}

METHOD(jint, formatPosition, jlong at, jint seat) {
  return pr_format_position(&AT->state, seat, AT->text);
}

METHOD(jint, redraw, jlong at, jint seat, jlong seed) {
  return pr_redraw(&AT->state, seat, &(uint64_t){seed}, AT->made);
}

METHOD(jlong, hash, jlong at) { return (jlong)pr_hash(&AT->state); }

METHOD(jint, parseAction, jlong at, jint length) {
  return pr_parse_action(&AT->state, AT->text, length);
}

METHOD(jint, formatAction, jlong at, jint action) {
  return pr_format_action(&AT->state, action, AT->text);
}

METHOD(jint, legalActions, jlong at, jint seat) {
  return pr_legal_actions(&AT->state, seat, AT->result.actions);
}

METHOD(jint, check, jlong at, jint seat, jint action) { return pr_check(&AT->state, seat, action); }

METHOD(jint, randomAction, jlong at, jint seat, jlong seed) {
  return pr_random_action(&AT->state, seat, &(uint64_t){seed});
}

METHOD(jint, play, jlong at, jint action) { return pr_play(&AT->state, action, AT->made); }

METHOD(jint, playBoth, jlong at, jint first, jint second) {
  return pr_play_both(&AT->state, first, second, AT->made);
}

METHOD(jint, children, jlong at) { return pr_children(&AT->state, AT->result.actions, AT->made); }

METHOD(jint, playouts, jlong at, jint count, jlong seed) {
  return pr_playouts(&AT->state, count, &(uint64_t){seed}, &AT->result.outcome);
}

METHOD(jlong, perft, jlong at, jint depth) { return pr_perft(&AT->state, depth); }

METHOD(jint, pieces, jlong at) { return pr_pieces(&AT->state, AT->result.pieces); }

METHOD(jint, formatSquare, jlong at, jint column, jint row) {
  return pr_format_square(&AT->state, column, row, AT->text);
}

METHOD(jint, facts, jlong at) { return pr_get_facts(&AT->state, &AT->result.facts); }
