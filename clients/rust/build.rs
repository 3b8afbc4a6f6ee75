//! Generates the stubs from `proto/`, and compiles the native rules. protox stands in for protoc.

use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=proto");
    let mut schemas = Vec::new();
    for entry in fs::read_dir("proto/pyramidarena/v1")? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "proto") {
            schemas.push(path);
        }
    }
    schemas.sort();
    let mut messages = tonic_prost_build::Config::new();
    messages.enable_type_names();
    tonic_prost_build::configure()
        .build_server(false)
        .compile_fds_with_config(protox::compile(schemas, ["proto"])?, messages)?;

    let source = "src/arena/native/pyramid_rules.c";
    println!("cargo::rerun-if-changed={source}");
    let mut rules = cc::Build::new();
    if env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64" {
        rules.flag_if_supported("-mpopcnt");
    }
    rules.file(source).opt_level(2).compile("pyramid_rules");
    Ok(())
}
