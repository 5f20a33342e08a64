//! Facts about the program, each a side table that is computed when a pass asks for it.
//!
//! | Question | Module |
//! |---|---|
//! | What runs after what? What never returns? | `cfg`, and `dataflow` to solve for facts along it |
//! | Who calls whom? What can an entry point get at? | `call_graph`, `reachability` |
//! | Where is a local set and read? Is it read again? | `locals`, `liveness` |
//! | Is its address taken? | `addresses` |
//! | What becomes of an address as an integer? | `address_numbers` |
//! | What is its range? Is it null, or inside its object? | `values` |
//! | What may it read and write? May these be the same memory? | `effects` |
//! | Does a function write, keep or free what it is given? Is its result fresh? | `summaries` |
//! | Is a parameter a result, a truth or so many bytes long? | `out_params`, `truth`, `lengths` |
//! | Does it only stand for a caller's variable? Is its text only handed on? | `references`, `lent_texts` |
//! | Does a subscript stay below a count, such as `argc`? | `counted`, `arguments` |
//! | Does a block get its text before it is shared? | `built_texts` |
//! | Can the C observe a struct's layout? | `layouts` |
//! | Does it read its variadic arguments? | `variadics` |
//! | Do elements follow a struct in its block? Is a union read only as it was written? | `tails`, `tags` |
//! | Is a function pointer called only as its own type? | `callbacks` |
//! | Which of two choices for each node costs least in all? | `cut` |
//! | Is it an allocator? | `allocators` |

pub mod address_numbers;
pub mod addresses;
pub mod allocators;
pub mod arguments;
pub mod built_texts;
pub mod call_graph;
pub mod callbacks;
pub mod cfg;
pub mod counted;
pub mod cut;
pub mod dataflow;
pub mod effects;
pub mod formats;
pub mod layouts;
pub mod lengths;
pub mod lent_texts;
pub mod liveness;
pub mod locals;
pub mod out_params;
pub mod reachability;
pub mod references;
pub mod summaries;
pub mod tags;
pub mod tails;
pub mod truth;
mod values;
pub mod variadics;

pub use values::{Exactness, Interval, Proofs, Proved, Range, Ranges};
