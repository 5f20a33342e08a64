//! What a config says of single declarations: `idents` and `skip`.

pub mod entries;
