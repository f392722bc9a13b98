//! Every block has a believable material, and the admin has the last word.

mod overrides;
mod rules;
