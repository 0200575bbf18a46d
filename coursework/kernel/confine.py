"""Irreversibly drop every permission that a student's code does not need.

nono confines files and the network, with Landlock on Linux and Seatbelt on macOS. Landlock leaves
some doors open: Unix sockets, through which another program could be asked to act, new processes,
signals and file modes. So on Linux, libseccomp allows only the system calls that computing needs.
"""

import ctypes
import errno
import os
import resource
import signal
import sys
from pathlib import Path

import nono_py

from coursework.kernel.messages import DISK_MB, MEMORY_MB

MAX_OPEN_FILES = 64
SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync
    ftruncate flock getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 stat lstat fstat newfstatat statx statfs fstatfs access faccessat
    faccessat2 readlink readlinkat brk mmap munmap mremap mprotect madvise futex rseq
    set_robust_list sched_yield sched_getaffinity rt_sigaction rt_sigprocmask rt_sigreturn
    sigaltstack restart_syscall alarm setitimer getitimer nanosleep clock_nanosleep poll ppoll
    select pselect6 clock_gettime clock_getres gettimeofday time times getrusage getrandom uname
    sysinfo getpid gettid getuid geteuid getgid getegid exit exit_group
""".split()  # noqa: SIM905
# Copying a file makes these calls, so they report success, but they do nothing.
IGNORED_CALLS = ["chmod", "fchmod", "fchmodat", "utimensat", "listxattr"]

# From Linux's headers.
CLONE_THREAD, PR_SET_PDEATHSIG, F_SETLKW, F_DUPFD_CLOEXEC = 0x10000, 1, 7, 1030


def confine(readable: list[str]) -> None:
    """Allow this process only to read these paths, and to write in the current folder."""
    if sys.platform == "linux":
        import pyseccomp  # noqa: F401  (it finds libseccomp by starting a process)

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # even if the grader is killed
        _limit(resource.RLIMIT_DATA, MEMORY_MB * 10**6)
    else:
        _limit(resource.RLIMIT_NPROC, 0)  # on Linux this would also forbid threads
    _limit(resource.RLIMIT_FSIZE, DISK_MB * 10**6)
    _limit(resource.RLIMIT_CORE, 0)

    allowed = nono_py.CapabilitySet()
    for path in readable:
        allow = allowed.allow_path if Path(path).is_dir() else allowed.allow_file
        allow(path, nono_py.AccessMode.READ)
    allowed.allow_path(".", nono_py.AccessMode.READ_WRITE)
    allowed.allow_file(os.devnull, nono_py.AccessMode.READ_WRITE)
    allowed.block_network()
    nono_py.apply(allowed)

    _limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
    if sys.platform == "linux":
        _allow_only_computing()


def _limit(kind: int, most: int) -> None:
    resource.setrlimit(kind, (most, most))


def _allow_only_computing() -> None:
    from pyseccomp import ALLOW, EQ, ERRNO, LE, MASKED_EQ, Arg, SyscallFilter

    # "Not implemented" makes the C library try an older call, such as clone for clone3.
    calls = SyscallFilter(ERRNO(errno.ENOSYS))
    for name in SYSTEM_CALLS:
        calls.add_rule(ALLOW, name)
    for name in IGNORED_CALLS:
        calls.add_rule(ERRNO(0), name)
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))  # no processes
    calls.add_rule(ALLOW, "tgkill", Arg(0, EQ, os.getpid()))  # signals only to itself
    calls.add_rule(ALLOW, "prlimit64", Arg(2, EQ, 0))  # limits can be read, but not set
    calls.add_rule(ALLOW, "fcntl", Arg(1, LE, F_SETLKW))  # F_SETOWN and above can send signals
    calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, F_DUPFD_CLOEXEC))
    calls.add_rule(ERRNO(errno.ENOTTY), "ioctl")
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be emptied.
    calls.add_rule(ALLOW, "openat", Arg(2, MASKED_EQ, os.O_TRUNC, 0))
    for writing in os.O_WRONLY, os.O_RDWR:
        calls.add_rule(ALLOW, "openat", Arg(2, MASKED_EQ, os.O_ACCMODE, writing))
    calls.load()
