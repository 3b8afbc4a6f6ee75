//! benchmarks/depth_first.c, in the Rust kit.

#[allow(unused_imports)]
mod arena;

use arena::native::{Result, State};

unsafe extern "C" {
    /// Microseconds of processor time.
    safe fn clock() -> std::ffi::c_long;
}

fn visit(state: &State, depth: u32) -> Result<u64> {
    let mut positions = 1;
    if depth > 0 {
        for (_, child) in state.children()?.iter() {
            positions += visit(child, depth - 1)?;
        }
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
