//! A review never loses, misapplies or misreports what a person did.

mod concepts;
mod desk;
mod files;
mod model;
mod storage;
