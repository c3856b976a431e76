//! Gives a Windows executable its icon and version information.

#[path = "src/app/emblem.rs"]
mod emblem;

use std::{env, fs::File, io, path::Path};

fn main() {
    // `include_dir!` does not notice a file that is added to a folder.
    println!("cargo::rerun-if-changed=assets");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "windows")
        && let Err(error) = embed_resources()
    {
        println!("cargo::warning=the executable will have no icon and no version information: {error}");
    }
}

fn embed_resources() -> io::Result<()> {
    let mut icon = ico::IconDir::new(ico::ResourceType::Icon);
    for scale in [1, 2, 3, 4, 16] {
        let side = emblem::SIDE * scale;
        icon.add_entry(ico::IconDirEntry::encode(&ico::IconImage::from_rgba_data(side, side, emblem::pixels(scale)))?);
    }
    let path = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("testgame.ico");
    icon.write(File::create(&path)?)?;

    winresource::WindowsResource::new()
        .set_icon(&path.to_string_lossy().replace('\\', "/"))
        .set("ProductName", "TestGame")
        .set("FileDescription", "TestGame")
        .set("OriginalFilename", "testgame.exe")
        .set("LegalCopyright", "MIT OR Apache-2.0")
        .compile()
}
