//! Serves a set of tools over the Model Context Protocol, on standard input and output. It knows nothing of what they do.

// Logging is the one way for a server to speak unasked, in the protocol's versions up to 2025-11-25.
#![allow(deprecated)]

use std::error::Error;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Mutex};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    LoggingLevel, LoggingMessageNotificationParam, PaginatedRequestParams, ServerCapabilities, ServerConfig,
    SetLevelRequestParams, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext, ServerInitializeError};
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Map, Value};
use tokio::sync::{Semaphore, mpsc};

/// The SDK drops a longer line, and cannot always tell which request it was.
const MAX_LINE_BYTES: usize = 16 << 20;
const MAX_ARGUMENT_BYTES: usize = 1 << 20;
const MAX_RESULT_BYTES: usize = 256 << 10;
const MAX_ERROR_CHARACTERS: usize = 4000;
const MAX_CALL_COUNT: usize = 32;
const MAX_NOTICE_COUNT: usize = 256;

pub type Object = Map<String, Value>;

pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    pub schema: Object,
    pub is_read_only: bool,
}

pub trait Tools: Send + Sync + 'static {
    fn instructions(&self) -> String;

    fn list(&self) -> Vec<Tool>;

    /// It may block, and may be called from several threads. An error is a message for the agent.
    fn call(&self, name: &str, arguments: Object) -> Result<Value, String>;
}

#[derive(Clone, Copy)]
pub enum Level {
    Info,
    Warning,
    Error,
}

/// Tells the client what it has not asked about.
#[derive(Clone)]
pub struct Notifier(mpsc::Sender<LoggingMessageNotificationParam>);

impl Notifier {
    /// Never waits: a client that does not read loses notices, and holds nothing up.
    pub fn send(&self, level: Level, logger: &str, data: Value) {
        let level = match level {
            Level::Info => LoggingLevel::Info,
            Level::Warning => LoggingLevel::Warning,
            Level::Error => LoggingLevel::Error,
        };
        let mut notice = LoggingMessageNotificationParam::new(level, data);
        notice.logger = Some(logger.to_owned());
        let _ = self.0.try_send(notice);
    }
}

/// Returns when the client closes standard input.
pub fn serve(tools: impl FnOnce(Notifier) -> Arc<dyn Tools>) -> Result<(), Box<dyn Error + Send + Sync>> {
    let (sender, notices) = mpsc::channel(MAX_NOTICE_COUNT);
    run(Server {
        tools: tools(Notifier(sender)),
        calls: Arc::new(Semaphore::new(MAX_CALL_COUNT)),
        notices: Mutex::new(Some(notices)),
        least_level: Arc::default(),
    })
}

/// Not generic, so that the SDK's code is compiled here and not in the caller's crate.
fn run(server: Server) -> Result<(), Box<dyn Error + Send + Sync>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let result = runtime.block_on(async {
        let transport = AsyncRwTransport::new_server(tokio::io::stdin(), tokio::io::stdout());
        match server.serve(transport.with_max_line_length(MAX_LINE_BYTES)).await {
            Ok(service) => Ok(service.waiting().await.map(drop)?),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    });
    runtime.shutdown_background();
    result
}

struct Server {
    tools: Arc<dyn Tools>,
    calls: Arc<Semaphore>,
    notices: Mutex<Option<mpsc::Receiver<LoggingMessageNotificationParam>>>,
    least_level: Arc<AtomicU8>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_logging().enable_tools().build())
            .with_server_info(Implementation::new("corbel", env!("CARGO_PKG_VERSION")))
            .with_instructions(self.tools.instructions())
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let Some(mut notices) = self.notices.lock().ok().and_then(|mut notices| notices.take()) else { return };
        let least_level = self.least_level.clone();
        tokio::spawn(async move {
            while let Some(notice) = notices.recv().await {
                let is_wanted = notice.level as u8 >= least_level.load(Ordering::Relaxed);
                if is_wanted && context.peer.notify_logging_message(notice).await.is_err() {
                    break;
                }
            }
        });
    }

    async fn set_level(&self, request: SetLevelRequestParams, _: RequestContext<RoleServer>) -> Result<(), ErrorData> {
        self.least_level.store(request.level as u8, Ordering::Relaxed);
        Ok(())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let describe = |tool: Tool| {
            let hints = ToolAnnotations::new().read_only(tool.is_read_only).open_world(false);
            rmcp::model::Tool::new(tool.name, tool.description, tool.schema).annotate(hints)
        };
        Ok(ListToolsResult::with_all_items(self.tools.list().into_iter().map(describe).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if serde_json::to_vec(&request.arguments).is_ok_and(|bytes| bytes.len() > MAX_ARGUMENT_BYTES) {
            return Ok(refusal(&format!("the arguments are larger than {} MiB", MAX_ARGUMENT_BYTES >> 20)));
        }
        let Ok(permit) = self.calls.clone().try_acquire_owned() else {
            return Ok(refusal(&format!("{MAX_CALL_COUNT} calls are under way; wait for one to end")));
        };
        let tools = self.tools.clone();
        let call = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            tools.call(&request.name, request.arguments.unwrap_or_default())
        });
        Ok(match call.await.map_err(|error| ErrorData::internal_error(error.to_string(), None))? {
            Ok(result) if result.to_string().len() > MAX_RESULT_BYTES => {
                refusal(&format!("the result is larger than {} KiB; ask for less", MAX_RESULT_BYTES >> 10))
            }
            Ok(result) => CallToolResult::structured(result).into(),
            Err(message) => refusal(&message),
        })
    }
}

fn refusal(message: &str) -> CallToolResponse {
    let message: String = message.chars().take(MAX_ERROR_CHARACTERS).collect();
    CallToolResult::error(vec![ContentBlock::text(message)]).into()
}
