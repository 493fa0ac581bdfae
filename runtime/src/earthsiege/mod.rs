//! *Metaltech: Earthsiege* (1994): the combat rules of its HERCs.
