;; Next to nothing, so the time is that of entering and leaving a controller.
;; Without the lines marked "batched", the function updates the one entity at $e.
;; Field offsets: state 0, x 4, y 8, vx 12, vy 16, timer 20, hp 24, seed 28.
(module
  (memory (export "memory") 1)

  (func (export "update") (param $e i32) (param $px i32) (param $py i32)
    (loop $entities ;; batched
      (i32.store offset=20 (local.get $e)
        (i32.add (i32.load offset=20 (local.get $e)) (i32.const 1)))

      (local.set $e (i32.add (local.get $e) (i32.const 64))) ;; batched
      (br_if $entities (i32.lt_u (local.get $e) (i32.const 6400)))) ;; batched
  ))
