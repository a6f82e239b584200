// Fails unless the transaction could take this much more memory. Each copy of the block counts.
UNWIND range(1, $blocks) AS each
WITH collect($block) AS room
RETURN size(room) AS blocks
