//! The probability DP, long walks and expected times.
