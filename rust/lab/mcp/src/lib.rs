//! Serves a set of tools over the Model Context Protocol.
