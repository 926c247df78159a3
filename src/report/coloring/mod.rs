//! Map colouring.
