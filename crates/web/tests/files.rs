//! The list of the page's files is complete.

use std::collections::BTreeSet;
use std::path::Path;

fn files_in(folder: &Path, path: &str, found: &mut BTreeSet<String>) {
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let path = format!("{path}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            files_in(&entry.path(), &path, found);
        } else if path.ends_with(".js") || path.ends_with(".css") {
            found.insert(path);
        }
    }
}

#[test]
fn the_server_carries_every_file_but_those_of_the_static_page() {
    let (folder, mut found) = (Path::new(env!("CARGO_MANIFEST_DIR")), BTreeSet::new());
    files_in(&folder.join("page"), "/page", &mut found);
    found.retain(|path| oddsmith_web::FILES.iter().all(|file| file.0 != path));
    assert_eq!(
        Vec::from_iter(found),
        ["/page/offline.js", "/page/worker.js"]
    );
}
