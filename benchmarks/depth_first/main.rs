//! benchmarks/depth_first.c, in the Rust kit.

#[allow(unused_imports)]
mod arena;

use arena::native::{Result, State};

unsafe extern "C" {
    /// Microseconds of processor time.
    safe fn clock() -> std::ffi::c_long;
}

fn visit(state: &State, depth: u32) -> Result<u64> {
    let Some(mover) = state.mover().filter(|_| depth > 0) else {
        return Ok(1);
    };
    let mut positions = 1;
    for action in state.legal_actions(mover)? {
        positions += visit(&state.play(action)?, depth - 1)?;
    }
    Ok(positions)
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().collect();
    let state = State::parse(&arguments[1], 1)?;
    let began = clock();
    let positions = visit(&state, arguments[2].parse().expect("a depth"))?;
    println!("{positions} {}", (clock() - began) as f64 / 1e6);
    Ok(())
}
