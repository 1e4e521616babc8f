//! How memory pages are had from the system.

#![allow(unsafe_code)]

/// Asks Linux to back the memory with large pages, which spare a walk of the page tables on each random
/// access. It is only a hint, and other systems get none.
pub fn prefer_large_pages<T>(memory: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let (start, bytes) = (memory.as_ptr().cast::<u8>(), size_of_val(memory));
        let skip = start.align_offset(LARGE_PAGE).min(bytes);
        let whole_pages = (bytes - skip) / LARGE_PAGE * LARGE_PAGE;
        // SAFETY: the range lies inside the slice, and this advice changes no byte of it.
        unsafe { libc::madvise(start.add(skip).cast_mut().cast(), whole_pages, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

/// Makes the process give each large block back to the system when it is freed. Left to itself, glibc learns
/// to keep such blocks, and an engine that changes its rule or table would creep towards its memory limit.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no pointer, and only pins a setting at the value that glibc starts with.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
