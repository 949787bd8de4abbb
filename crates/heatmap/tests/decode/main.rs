//! Small pictures, each about one thing, drawn without any of the reader's code.

mod figure;
mod grid;
mod panels;
mod published;
mod refusals;
mod scale;
