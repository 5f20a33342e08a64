//! The user's cache, which holds builds and clones and is safe to delete.

use std::path::PathBuf;
use std::{env, fs, io};

/// An absolute folder for one purpose. Where the user has no cache, a new temporary one.
pub fn cache_folder(purpose: &str) -> io::Result<PathBuf> {
    let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" };
    let caches = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let caches = caches.or_else(|| Some(env::home_dir()?.join(".cache")));
    match caches.map(|caches| caches.join("cxgo-rs").join(purpose)) {
        Some(folder) if folder.is_absolute() && fs::create_dir_all(&folder).is_ok() => Ok(folder),
        _ => Ok(tempfile::tempdir()?.keep()),
    }
}
