//! The functions of `pyramid_rules.h`, which `build.rs` compiles.

use std::ffi::c_char;

use super::{Action, Facts, Outcome, Piece, State};

pub const MAX_ACTIONS: usize = 576;
pub const MAX_CHILDREN: usize = 288;
pub const MAX_PIECES: usize = 96;
pub const MAX_TEXT: usize = 384;
pub const SEES_ALL: i32 = -1;

pub type Text = [u8; MAX_TEXT];

unsafe extern "C" {
    pub safe fn pr_error_text(error: i32) -> *const c_char;
    pub fn pr_start(game: *const u8, length: i32, state: *mut State) -> i32;
    pub fn pr_parse_position(text: *const u8, size: i32, seed: &mut u64, state: *mut State) -> i32;
    pub safe fn pr_format_position(state: &State, seat: i32, text: &mut Text) -> i32;
    pub fn pr_redraw(state: &State, seat: i32, seed: &mut u64, guess: *mut State) -> i32;
    pub safe fn pr_hash(state: &State) -> u64;
    pub fn pr_parse_action(state: &State, text: *const u8, length: i32) -> i32;
    pub safe fn pr_format_action(state: &State, action: Action, text: &mut Text) -> i32;
    pub fn pr_legal_actions(state: &State, seat: i32, actions: *mut Action) -> i32;
    pub safe fn pr_check(state: &State, seat: i32, action: Action) -> i32;
    pub safe fn pr_random_action(state: &State, seat: i32, seed: &mut u64) -> i32;
    pub fn pr_play(state: &State, action: Action, next: *mut State) -> i32;
    pub fn pr_play_both(state: &State, first: Action, second: Action, next: *mut State) -> i32;
    pub fn pr_children(state: &State, actions: *mut Action, children: *mut State) -> i32;
    pub fn pr_playouts(state: &State, count: i32, seed: &mut u64, outcome: *mut Outcome) -> i32;
    pub safe fn pr_perft(state: &State, depth: i32) -> i64;
    pub fn pr_pieces(state: &State, pieces: *mut Piece) -> i32;
    pub safe fn pr_format_square(state: &State, column: i32, row: i32, text: &mut Text) -> i32;
    pub fn pr_get_facts(state: &State, facts: *mut Facts) -> i32;
}
