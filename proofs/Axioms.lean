import Lean
import Knightly

/-! Lists the axioms of every theorem in the library, and fails on any but Lean's standard three.
An unfinished proof shows up as the axiom `sorryAx`, and one that trusts compiled code as an axiom too. -/

open Lean

run_cmd do
  let env ← getEnv
  for file in ← System.FilePath.readDir "Knightly" do
    if let (some stem, some "lean") := (file.path.fileStem, file.path.extension) then
      unless env.header.moduleNames.contains (.str `Knightly stem) do
        logError s!"Knightly.lean does not import {file.path}, so its axioms are not checked"
  let standard := [``propext, ``Classical.choice, ``Quot.sound]
  let mut listing := #[]
  for module in env.header.moduleNames, data in env.header.moduleData do
    unless module.getRoot == `Knightly do continue
    for constant in data.constants do
      let axioms := (← collectAxioms constant.name).qsort Name.lt
      for name in axioms do
        unless standard.contains name do logError s!"{constant.name} rests on the axiom {name}"
      -- Only what is written in the sources has a position. Lean generates the rest.
      if constant matches .thmInfo _ && (← findDeclarationRanges? constant.name).isSome then
        listing := listing.push s!"{constant.name}: {axioms.toList}"
  if listing.isEmpty then throwError "found no theorem"
  logInfo ("\n".intercalate (listing.qsort (· < ·)).toList)
