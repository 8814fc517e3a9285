import Knightly.Formulas
import Knightly.General
import Knightly.Sqrt5
import Knightly.Sweep
import Knightly.Walk
