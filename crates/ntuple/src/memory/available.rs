//! How much memory this process can use before Linux kills it.
//!
//! That is the least of the system's available memory and the limits of the process's control group
//! and all its ancestors. Other systems refuse an allocation that they cannot back, or swap.

use std::fs;
use std::path::Path;

/// `None` if the system does not tell.
pub(super) fn bytes() -> Option<u64> {
    let read = |path: &Path| fs::read_to_string(path).ok();
    cfg!(target_os = "linux").then(|| from_files(read))?
}

fn from_files(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let proc = |name| read(&Path::new("/proc").join(name)).unwrap_or_default();
    let mut limits = Vec::from_iter(unused_bytes(&proc("meminfo")));
    let mounts = proc("self/mountinfo");
    for membership in proc("self/cgroup").lines() {
        // `0::/path` in version 2, and `4:memory:/path` in version 1.
        let (file_system, file, group) = match Vec::from_iter(membership.splitn(3, ':'))[..] {
            [_, "", group] => ("cgroup2", "memory.max", group),
            [_, names, group] if has_memory(names) => ("cgroup", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for (root, mount_point) in mounts.lines().filter_map(|line| mount(line, file_system)) {
            // In a container, a mount shows only the groups from its `root` down.
            let visible = Path::new(group)
                .strip_prefix(root)
                .into_iter()
                .flat_map(Path::ancestors);
            let limit = |group: &Path| {
                read(&mount_point.join(group).join(file))?
                    .trim()
                    .parse::<u64>()
                    .ok()
            };
            limits.extend(visible.filter_map(limit));
        }
    }
    limits.into_iter().min()
}

fn unused_bytes(meminfo: &str) -> Option<u64> {
    let line = (meminfo.lines()).find_map(|line| line.strip_prefix("MemAvailable:"))?;
    line.split_whitespace()
        .next()?
        .parse::<u64>()
        .ok()?
        .checked_mul(1024)
}

/// The root and the mount point in a `line` of `mountinfo`, if that can hold memory limits.
fn mount<'a>(line: &'a str, file_system: &str) -> Option<(&'a str, &'a Path)> {
    let (place, kind) = line.split_once(" - ")?;
    let (mut place, mut kind) = (place.split(' ').skip(3), kind.split(' '));
    let fits =
        kind.next()? == file_system && (file_system == "cgroup2" || has_memory(kind.nth(1)?));
    fits.then_some((place.next()?, Path::new(place.next()?)))
}

fn has_memory(controllers: &str) -> bool {
    controllers.split(',').any(|name| name == "memory")
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_2: &str = "30 25 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw";

    fn available(groups: &str, mounts: &str, limits: &[(&str, &str)]) -> Option<u64> {
        let proc = [
            ("/proc/meminfo", "MemTotal:  16 kB\nMemAvailable:   8 kB\n"),
            ("/proc/self/cgroup", groups),
            ("/proc/self/mountinfo", mounts),
        ];
        from_files(|path| {
            let mut files = proc.iter().chain(limits);
            files
                .find(|(name, _)| path == Path::new(name))
                .map(|(_, text)| text.to_string())
        })
    }

    #[test]
    fn the_least_limit_of_the_group_and_its_ancestors_counts() {
        let limits = [
            ("/sys/fs/cgroup/user/memory.max", "3000\n"),
            ("/sys/fs/cgroup/user/shell/memory.max", "max\n"),
            ("/sys/fs/cgroup/user/job/memory.max", "2000\n"),
            ("/sys/fs/cgroup/other/memory.max", "1\n"),
        ];
        for (group, expected) in [
            ("/user/job", 2000),
            ("/user/shell", 3000),
            ("/user/shell/leaf", 3000),
            ("/", 8192),
        ] {
            assert_eq!(
                available(&format!("0::{group}\n"), VERSION_2, &limits),
                Some(expected),
                "{group}"
            );
        }
    }

    #[test]
    fn version_1_is_read_on_the_host_and_in_a_container() {
        let groups = "5:cpu,cpuacct:/elsewhere\n4:memory:/docker/box\n0::/\n";
        let mounts =
            |root| format!("{VERSION_2}\n40 36 0:36 {root} /memory rw - cgroup cgroup rw,memory");
        let limits = [
            ("/memory/memory.limit_in_bytes", "5000\n"),
            ("/memory/docker/memory.limit_in_bytes", "4000\n"),
            (
                "/memory/docker/box/memory.limit_in_bytes",
                "9223372036854771712\n",
            ),
        ];
        assert_eq!(available(groups, &mounts("/"), &limits), Some(4000));
        assert_eq!(
            available(groups, &mounts("/docker/box"), &limits),
            Some(5000)
        );
    }

    #[test]
    fn a_system_that_does_not_tell_has_no_limit() {
        assert_eq!(from_files(|_| None), None);
    }
}
