//! What Corbel saves beside a world.
