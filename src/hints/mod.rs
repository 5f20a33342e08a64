//! What the user says of the C beyond flags: `idents`, `skip`, rewrite rules and the package's own Go.

pub mod check;
pub mod entries;
pub mod own_go;
pub mod rules;
