//! The native library that the mod loads: a handful of calls behind one guard. The generated bindings are that guard,
//! as they turn every error and panic into a Java exception.

mod bindings;
mod injection;
mod logging;
mod mailbox;
mod memory;
mod runner;
mod thrift;

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::path::PathBuf;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bindings::dev::corbel::bridge::{NativeAPI, NativeNativeInterface};
use injection::Fault;
use jni::objects::{JByteBuffer, JClass, JString};
use jni::refs::LoaderContext;
use jni::sys::{JNI_ERR, JNI_VERSION_1_8, jboolean, jint, jlong};
use jni::{Env, JavaVM};
use runner::Runner;

/// Handles are looked up and never reused, so a stale one is an error and not a wild pointer.
static RUNNERS: Mutex<BTreeMap<jlong, Arc<Runner>>> = Mutex::new(BTreeMap::new());
static NEXT_HANDLE: AtomicI64 = AtomicI64::new(1);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Jni(#[from] jni::errors::Error),
    #[error("the engine's thread could not be started: {0}")]
    Thread(#[from] std::io::Error),
    #[error("no engine is open under the handle {0}")]
    Handle(jlong),
    #[error("the buffers overlap, or the events are longer than theirs")]
    Buffers,
    #[error("while the store was being closed, {0}")]
    Closing(String),
}

/// A panic elsewhere must not make a lock unusable: nothing behind one is left half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn runner(handle: jlong) -> Result<Arc<Runner>, Error> {
    lock(&RUNNERS).get(&handle).cloned().ok_or(Error::Handle(handle))
}

fn duration(milliseconds: jint) -> Duration {
    Duration::from_millis(milliseconds.try_into().unwrap_or(0))
}

/// # Safety
/// Only the JVM may call this, with itself.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub unsafe extern "system" fn JNI_OnLoad(vm: *mut jni::sys::JavaVM, _reserved: *mut c_void) -> jint {
    let registered = std::panic::catch_unwind(|| {
        logging::remember_panic_sites();
        // SAFETY: the JVM passes a pointer to itself, which outlives the library.
        let vm = unsafe { JavaVM::from_raw(vm) };
        vm.with_top_local_frame(|env| bindings::jni_init(env, &LoaderContext::None))
    });
    if matches!(registered, Ok(Ok(()))) { JNI_VERSION_1_8 } else { JNI_ERR }
}

impl NativeNativeInterface for NativeAPI {
    type Error = Error;

    fn open<'local>(
        env: &mut Env<'local>,
        _class: JClass<'local>,
        store_folder: JString<'local>,
    ) -> Result<jlong, Error> {
        let folder = store_folder.try_to_string(env)?;
        let runner = Runner::start((!folder.is_empty()).then(|| PathBuf::from(folder)))?;
        let handle = NEXT_HANDLE.fetch_add(1, Ordering::Relaxed);
        lock(&RUNNERS).insert(handle, Arc::new(runner));
        Ok(handle)
    }

    #[allow(unsafe_code)]
    fn exchange<'local>(
        env: &mut Env<'local>,
        _class: JClass<'local>,
        handle: jlong,
        events: JByteBuffer<'local>,
        event_byte_count: jint,
        actions: JByteBuffer<'local>,
    ) -> Result<jint, Error> {
        let runner = runner(handle)?;
        let (input, input_capacity) =
            (env.get_direct_buffer_address(&events)?, env.get_direct_buffer_capacity(&events)?);
        let (output, output_capacity) =
            (env.get_direct_buffer_address(&actions)?, env.get_direct_buffer_capacity(&actions)?);
        let length =
            usize::try_from(event_byte_count).ok().filter(|&length| length <= input_capacity).ok_or(Error::Buffers)?;
        if input.addr() < output.addr() + output_capacity && output.addr() < input.addr() + length {
            return Err(Error::Buffers);
        }
        // SAFETY: both ranges lie in direct buffers that this call's arguments keep alive, they do not overlap, and the
        // bridge uses them on the calling thread alone.
        let (input, output) = unsafe {
            (std::slice::from_raw_parts(input, length), std::slice::from_raw_parts_mut(output, output_capacity))
        };
        Ok(match runner.mailbox().exchange(input, output) {
            Ok(written) => written as jint,
            Err(needed) => -(needed as jint),
        })
    }

    fn await_batches<'local>(
        _env: &mut Env<'local>,
        _class: JClass<'local>,
        handle: jlong,
        timeout_ms: jint,
    ) -> Result<jboolean, Error> {
        Ok(runner(handle)?.mailbox().await_batches(duration(timeout_ms)))
    }

    fn close<'local>(
        _env: &mut Env<'local>,
        _class: JClass<'local>,
        handle: jlong,
        timeout_ms: jint,
    ) -> Result<jboolean, Error> {
        let runner = lock(&RUNNERS).remove(&handle).ok_or(Error::Handle(handle))?;
        let has_ended = runner.stop(duration(timeout_ms));
        runner.mailbox().take_closing_failure().map_or(Ok(has_ended), |cause| Err(Error::Closing(cause)))
    }

    fn used_bytes<'local>(_env: &mut Env<'local>, _class: JClass<'local>) -> Result<jlong, Error> {
        Ok(memory::used_bytes() as jlong)
    }

    fn peak_bytes<'local>(_env: &mut Env<'local>, _class: JClass<'local>) -> Result<jlong, Error> {
        Ok(memory::peak_bytes() as jlong)
    }

    fn limit_bytes<'local>(_env: &mut Env<'local>, _class: JClass<'local>) -> Result<jlong, Error> {
        Ok(memory::limit_bytes() as jlong)
    }

    fn inject<'local>(_env: &mut Env<'local>, _class: JClass<'local>, handle: jlong, code: jint) -> Result<(), Error> {
        let fault = Fault::ALL[code as usize];
        match fault {
            Fault::CallerPanic => panic!("injected on the calling thread"),
            Fault::Resume => {
                injection::set_stalled(false);
                runner(handle).iter().for_each(|runner| runner.inject(fault));
                return Ok(());
            }
            Fault::Stall | Fault::Hang => injection::set_stalled(true),
            _ => {}
        }
        let runner = runner(handle)?;
        if fault == Fault::Hang {
            runner.mailbox().age_stall();
        }
        runner.inject(fault);
        Ok(())
    }
}
