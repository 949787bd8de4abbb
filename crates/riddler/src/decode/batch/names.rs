//! A name for each picture's files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::Input;

/// Room is left for a number, a page, a panel and an extension within the 255 bytes that file systems allow.
const MAX_BYTES: usize = 210;

/// Names that differ even where case doesn't count: the file's own without its extension, or with the first of its
/// folder, its extension or a number that tells it from the others.
pub(super) fn distinct(images: &[Input]) -> Vec<String> {
    let paths: Vec<PathBuf> =
        images.iter().map(|image| image.file().map_or_else(|| image.to_string().into(), Into::into)).collect();
    let mut choices = vec![None; paths.len()];
    for style in [stem, with_folder, with_extension] {
        let mut uses = HashMap::<String, usize>::new();
        paths.iter().for_each(|path| *uses.entry(style(path).to_lowercase()).or_default() += 1);
        for (choice, path) in choices.iter_mut().zip(&paths).filter(|(choice, _)| choice.is_none()) {
            *choice = Some(style(path)).filter(|name| uses[&name.to_lowercase()] == 1);
        }
    }
    let mut taken = HashSet::new();
    let name = |(choice, path): (Option<String>, &PathBuf)| numbered(&choice.unwrap_or_else(|| stem(path)), &mut taken);
    choices.into_iter().zip(&paths).map(name).collect()
}

/// The name of one of a picture's heatmaps, which is not that of another picture.
pub(super) fn of_panel(name: &str, tag: &str, taken: &HashSet<String>) -> String {
    let mut free = format!("{name}.{tag}");
    while taken.contains(&free.to_lowercase()) {
        free.push('_');
    }
    free
}

fn stem(path: &Path) -> String {
    path.file_stem().map_or("picture".into(), |stem| stem.to_string_lossy().into())
}

fn with_folder(path: &Path) -> String {
    let folder = path.parent().and_then(Path::file_name);
    folder.map_or_else(|| stem(path), |folder| format!("{}-{}", folder.display(), stem(path)))
}

fn with_extension(path: &Path) -> String {
    path.extension().map_or_else(|| stem(path), |extension| format!("{}-{}", stem(path), extension.display()))
}

fn numbered(name: &str, taken: &mut HashSet<String>) -> String {
    let name = &name[..name.floor_char_boundary(MAX_BYTES)];
    let (mut free, mut number) = (name.to_string(), 1);
    while !taken.insert(free.to_lowercase()) {
        number += 1;
        free = format!("{name}-{number}");
    }
    free
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clashing_names_are_told_apart() {
        let images = ["v1.2.png", "x/a.png", "y/A.png", "b.png", "b.jpg", "c.png", "c.png", "x-a.gif"].map(Input::path);
        assert_eq!(distinct(&images), ["v1.2", "a", "y-A", "b-png", "b-jpg", "c", "c-2", "x-a"]);
    }
}
