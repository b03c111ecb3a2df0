//! Generates the gRPC stubs from `wire/`, with protox so that a build needs no `protoc`.

use std::{env, error::Error, fs, path::PathBuf};

const FILES: [&str; 5] = [
    "tfplugin6.proto",
    "tfplugin5.proto",
    "plugin.proto",
    "trestle/v1/bridge.proto",
    "trestle/v1/debug.proto",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=wire");
    let mut compiler = protox::Compiler::new(["wire"])?;
    compiler.include_source_info(true).include_imports(true).open_files(FILES)?;

    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out_dir.join("descriptors.bin"), compiler.encode_file_descriptor_set())?;
    tonic_prost_build::configure()
        .bytes(".")
        .btree_map(".")
        .generate_default_stubs(true)
        .compile_fds(compiler.file_descriptor_set())?;
    Ok(())
}
