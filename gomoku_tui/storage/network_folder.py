"""Tells whether a folder is on a network file system, where SQLite's write-ahead log is unsafe."""

import re
import subprocess
import sys
from pathlib import Path
from typing import Final

_NETWORK_TYPES: Final = {
    *("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "afs", "webdav", "9p"),
    *("ceph", "lustre", "gpfs", "fuse.glusterfs", "fuse.sshfs", "fuse.rclone"),
}

Mounts = dict[str, str]  # The type of file system, by the folder that it is mounted on.


def is_network_folder(folder: Path) -> bool:
    """False if that cannot be found out."""
    try:
        folder = folder.resolve()
        if folder.drive:  # On Windows, a mapped drive resolves to its \\server\share.
            return folder.drive.startswith("\\\\") and not folder.drive.endswith(":")
        return is_on_network_mount(folder, _read_mounts())
    except OSError:
        return False


def is_on_network_mount(folder: Path, mounts: Mounts) -> bool:
    for path in (folder, *folder.parents):
        if path.as_posix() in mounts:
            return mounts[path.as_posix()] in _NETWORK_TYPES
    return False


def parse_linux_mounts(text: str) -> Mounts:
    found = re.findall(r"^\S+ (\S+) (\S+)", text, re.MULTILINE)
    return {folder.replace(r"\040", " "): kind for folder, kind in found}


def parse_macos_mounts(text: str) -> Mounts:
    return dict(re.findall(r" on (/.*) \((\w+)[,)]", text))


def _read_mounts() -> Mounts:
    if sys.platform == "darwin":
        listing = subprocess.run(["/sbin/mount"], capture_output=True, check=False).stdout
        return parse_macos_mounts(listing.decode(errors="replace"))
    return parse_linux_mounts(Path("/proc/self/mounts").read_text(errors="replace"))
