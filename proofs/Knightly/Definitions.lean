/-! # Definitions: all that the statements about mobility refer to -/

namespace Knightly

/-- Exactly `k` things satisfy `P`: they are the members of a list without duplicates of length `k`. -/
def HasCount {α : Type} (P : α → Prop) (k : Nat) : Prop :=
  ∃ list : List α, list.Nodup ∧ (∀ a, a ∈ list ↔ P a) ∧ list.length = k

/-- A square is the list of its coordinates. -/
abbrev Square := List Int

/-- The coordinates 0, 1, …, n − 1. -/
def side (n : Int) (a : Int) : Prop := 0 ≤ a ∧ a < n

/-- Every integer is a coordinate. -/
def infinite (_ : Int) : Prop := True

/-- `cube (side n) d` is the board n^d, and `cube infinite d` is inf^d. -/
def cube (axis : Int → Prop) (d : Nat) (x : Square) : Prop := x.length = d ∧ ∀ a ∈ x, axis a

/-- How far apart two squares are along each axis. -/
def gaps (x y : Square) : List Nat := List.zipWith (fun a b => (b - a).natAbs) x y

/-- A piece says of the gaps between two squares whether one move joins them. -/
abbrev Piece := List Nat → Prop

/-- The gaps other than 0 are `lengths`, in some order. -/
def leaper (lengths : List Nat) : Piece := fun t => (t.filter (· ≠ 0)).Perm lengths

/-- The squares of the gaps add up to `squared`. -/
def distance (squared : Nat) : Piece := fun t => (t.map (· ^ 2)).sum = squared

/-- Two along one axis, and one along another. -/
def knight : Piece := leaper [1, 2]

/-- The largest gap is 1. -/
def king : Piece := fun t => (∀ g ∈ t, g ≤ 1) ∧ 1 ∈ t

/-- Exactly one coordinate changes. -/
def rook : Piece := fun t => t.countP (· ≠ 0) = 1

/-- Some coordinate stays, and some coordinate changes. -/
def hyperrook : Piece := fun t => 0 ∈ t ∧ ∃ g ∈ t, g ≠ 0

/-- From `x`, the piece can move to exactly `value` squares of the board. Values are rational, so
that subtraction and division in a formula mean what they do on paper. -/
def Mobility (board : Square → Prop) (piece : Piece) (x : Square) (value : Rat) : Prop :=
  board x ∧ ∃ k : Nat, HasCount (fun y => board y ∧ piece (gaps x y)) k ∧ k = value

/-- The mobility `value` is attained at some square, and exceeded at none. -/
def BestMobility (board : Square → Prop) (piece : Piece) (value : Rat) : Prop :=
  (∃ x, Mobility board piece x value) ∧
    ∀ x, board x → ∃ other, Mobility board piece x other ∧ other ≤ value

/-- x(x − 1)…(x − k + 1) / k! -/
def binomial (x : Rat) : Nat → Rat
  | 0 => 1
  | k + 1 => binomial x k * (x - k) / (k + 1)

/-- So that a formula can be quoted exactly as PARI/GP would read it. -/
notation:max "binomial(" x "," k ")" => binomial x k

end Knightly
