//! An engine and its settings.

use std::mem::MaybeUninit;

use tengen::{Engine, Error};

use crate::status::{Failure, TengenStatus, give, guard, needed};

/// A player with its tables and threads. Keep one for a whole game: it learns from each search.
pub struct TengenEngine {
    pub engine: Engine,
    pub has_seed: bool,
}

fn set(
    engine: Option<&mut TengenEngine>,
    change: impl FnOnce(&mut TengenEngine) -> Result<(), Failure>,
) -> TengenStatus {
    guard(|| change(needed(engine, "engine")?))
}

/// At full strength, on one thread.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_engine_new(out: Option<&mut MaybeUninit<Box<TengenEngine>>>) -> TengenStatus {
    give(out, || Ok(Box::new(TengenEngine { engine: Engine::new(), has_seed: false })))
}

#[unsafe(no_mangle)]
pub extern "C" fn tengen_engine_free(engine: Option<Box<TengenEngine>>) {
    drop(engine);
}

/// From 1 to 256.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_engine_set_threads(engine: Option<&mut TengenEngine>, threads: u32) -> TengenStatus {
    set(engine, |own| Ok(own.engine.set_threads(threads as usize)?))
}

/// From 1, the classic player, to 10, full strength. It also clears the engine.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_engine_set_level(engine: Option<&mut TengenEngine>, level: u32) -> TengenStatus {
    set(engine, |own| {
        let too_high = |_| Error::Invalid(format!("level {level} is not from 1 to 10"));
        own.engine.set_level(level.try_into().map_err(too_high)?)?;
        own.engine.clear();
        Ok(())
    })
}

/// Fixes the random choices, of the opening and of the lower levels.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_engine_set_seed(engine: Option<&mut TengenEngine>, seed: u64) -> TengenStatus {
    set(engine, |own| {
        own.engine.set_seed(Some(seed));
        own.has_seed = true;
        Ok(())
    })
}

/// Bounds what the engine allocates, or with 0 lifts the bound. It needs up to 15 MiB in any case.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_engine_set_memory_limit(
    engine: Option<&mut TengenEngine>,
    bytes: usize,
) -> TengenStatus {
    set(engine, |own| {
        own.engine.set_engine_memory_limit((bytes > 0).then_some(bytes));
        Ok(())
    })
}

/// Evaluates with the weights in this file's bytes, under every rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tengen_engine_set_weights(
    engine: Option<&mut TengenEngine>,
    bytes: *const u8,
    length: usize,
) -> TengenStatus {
    set(engine, |own| {
        needed((!bytes.is_null()).then_some(()), "bytes")?;
        // SAFETY: it is not null, and the caller vouches for its length.
        Ok(own.engine.set_weights(unsafe { std::slice::from_raw_parts(bytes, length) })?)
    })
}

/// Forgets what earlier searches learned.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_engine_clear(engine: Option<&mut TengenEngine>) -> TengenStatus {
    set(engine, |own| {
        own.engine.clear();
        Ok(())
    })
}
