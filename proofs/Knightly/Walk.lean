import Knightly.Counting

/-! # The walk recurrences count the move sequences that stay on the board -/

namespace Knightly

variable {S M : Type} (board : S → Bool) (leaps : List M) (step : S → M → S)

/-- Every square that the sequence visits from `start`, the first and last included, is on the board. -/
def Stays (start : S) (sequence : List M) : Prop :=
  ∀ i ≤ sequence.length, board ((sequence.take i).foldl step start)

/-- A sequence of `k` of the leaps that stays on the board, and ends on a square of `goal`. -/
def IsWalk (goal : S → Bool) (k : Nat) (start : S) (sequence : List M) : Prop :=
  sequence.length = k ∧ (∀ m ∈ sequence, m ∈ leaps) ∧ Stays board step start sequence ∧
    goal (sequence.foldl step start)

/-- The walks from a square are the sum of those, one move shorter, from the squares it leaps to. -/
def walksFrom (goal : S → Bool) : (k : Nat) → S → Nat
  | 0, x => if board x ∧ goal x then 1 else 0
  | k + 1, x => if board x then sum leaps fun m => walksFrom goal k (step x m) else 0

theorem stays_cons (x : S) (m : M) (rest : List M) :
    Stays board step x (m :: rest) ↔ board x ∧ Stays board step (step x m) rest := by
  simp only [Stays, ← Nat.lt_succ_iff (n := List.length _)]
  exact Nat.forall_lt_succ_left

theorem walksFrom_counts_walks (nodup : leaps.Nodup) (goal : S → Bool) (k : Nat) (start : S) :
    HasCount (IsWalk board leaps step goal k start) (walksFrom board leaps step goal k start) := by
  induction k generalizing start with
  | zero =>
    rw [walksFrom, ← one_eq]
    exact .single [] _ fun sequence => by cases sequence <;> simp [IsWalk, Stays]
  | succ k ih =>
    rw [walksFrom]
    split
    · refine (HasCount.cons nodup fun m _ => ih (step start m)).congr fun sequence => ?_
      cases sequence <;> simp [IsWalk, stays_cons]
      grind
    · exact .empty fun _ walk => absurd (walk.2.2.1 0 (Nat.zero_le _)) ‹_›

/-- The same recurrence run forwards: the walks to a square come from the squares that leap to it. -/
def walksTo [DecidableEq S] (back : S → M → S) (start : S) : (k : Nat) → S → Nat :=
  walksFrom board leaps back (· = start)

theorem stays_reverse {back : S → M → S} (undoes : ∀ x m, back (step x m) m = x) (sequence : List M)
    (start : S) (h : Stays board step start sequence) :
    Stays board back (sequence.foldl step start) sequence.reverse ∧
      sequence.reverse.foldl back (sequence.foldl step start) = start := by
  have retrace (rest : List M) (x : S) : rest.reverse.foldl back (rest.foldl step x) = x := by
    induction rest generalizing x with
    | nil => rfl
    | cons m rest ih => rw [List.reverse_cons, List.foldl_append, List.foldl_cons, List.foldl_cons, ih]; exact undoes ..
  refine ⟨fun i _ => ?_, retrace ..⟩
  have whole := List.foldl_append (f := step) (b := start)
    (l := sequence.take (sequence.length - i)) (l' := sequence.drop (sequence.length - i))
  rw [List.take_append_drop] at whole
  rw [List.take_reverse, whole, retrace]
  exact h _ (Nat.sub_le ..)

theorem walksTo_counts_walks [DecidableEq S] (nodup : leaps.Nodup) {back : S → M → S}
    (undoes : ∀ x m, back (step x m) m = x) (redoes : ∀ x m, step (back x m) m = x)
    (k : Nat) (start finish : S) :
    HasCount (IsWalk board leaps step (· = finish) k start) (walksTo board leaps back start k finish) := by
  have reverse {step back : S → M → S} (undoes : ∀ x m, back (step x m) m = x) {x y : S} {sequence : List M}
      (walk : IsWalk board leaps step (· = y) k x sequence) :
      IsWalk board leaps back (· = x) k y sequence.reverse := by
    obtain ⟨length, mem, stays, ends⟩ := walk
    have := of_decide_eq_true ends ▸ stays_reverse board step undoes sequence x stays
    exact ⟨by simpa, by simpa, this.1, decide_eq_true this.2⟩
  refine ((walksFrom_counts_walks board leaps back nodup _ k finish).image List.reverse (by simp)).congr ?_
  exact fun sequence =>
    ⟨fun ⟨_, walk, eq⟩ => eq ▸ reverse redoes walk, fun walk => ⟨_, reverse undoes walk, by simp⟩⟩

end Knightly
