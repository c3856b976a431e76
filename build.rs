//! `include_dir!` does not notice a file that is added to a folder.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
