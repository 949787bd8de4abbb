//! Uploaded files. They are kept in memory, and their names are only ever shown.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hyper::StatusCode;
use riddler::{Document, Input};

use crate::refusal::Refusal;

/// Beyond either of these, the files that were used longest ago are forgotten.
const MAX_FILES: usize = 12;
const MAX_BYTES: usize = 400_000_000;
const MAX_NAME: usize = 200;

pub(crate) struct File {
    id: String,
    size: usize,
    pub input: Input,
    document: OnceLock<Result<Document, riddler::Error>>,
}

impl File {
    /// The file as a picture or PDF, which is opened only once.
    pub fn document(&self) -> Result<Document, Refusal> {
        Ok(self.document.get_or_init(|| Document::open(&self.input)).clone()?)
    }
}

/// The one that was used last comes first.
#[derive(Default)]
pub(crate) struct Files(Mutex<VecDeque<Arc<File>>>);

impl Files {
    /// Gives the file an id that can't be guessed.
    pub fn add(&self, name: &str, bytes: &[u8]) -> String {
        let id = format!("{:016x}{:016x}", RandomState::new().hash_one(0), RandomState::new().hash_one(1));
        let input = Input::bytes(&name[..name.floor_char_boundary(MAX_NAME)], bytes);
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        files.push_front(Arc::new(File { id: id.clone(), size: bytes.len(), input, document: OnceLock::new() }));
        while files.len() > MAX_FILES || files.iter().map(|file| file.size).sum::<usize>() > MAX_BYTES {
            files.pop_back();
        }
        id
    }

    pub fn get(&self, id: &str) -> Result<Arc<File>, Refusal> {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let file = files.iter().position(|file| file.id == id).and_then(|at| files.remove(at));
        let file =
            file.ok_or(Refusal::new(StatusCode::NOT_FOUND, "the server no longer has this file: load it again"))?;
        files.push_front(file.clone());
        Ok(file)
    }
}
