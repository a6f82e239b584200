// Without the setting, paths would stop in silence at 30 edges.
CALL var_length_extend_max_depth = 500;
BEGIN TRANSACTION READ ONLY;
