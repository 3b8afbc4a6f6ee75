//! A bot for Pyramid Arena. Its decisions are made in `bot.rs`.

mod arena;
mod bot;

fn main() -> std::process::ExitCode {
    arena::run::<bot::MyBot>()
}
