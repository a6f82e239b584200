// The engine imports a Python module for each kind of value when it first meets one.
// It has to do so while the worker may still open files.
RETURN $values, date('2000-01-01'), timestamp('2000-01-01'), current_timestamp(),
       interval('1 day'), gen_random_uuid(), cast(1 AS INT128), cast(1.5 AS DECIMAL(4, 2))
