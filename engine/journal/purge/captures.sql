DELETE FROM captures WHERE memory_id IN (SELECT value FROM json_each(?1))
  OR memory_id IN (SELECT former_id FROM changes WHERE memory_id IN (SELECT value FROM json_each(?1)))
  OR capture ->> 'repeats' IN (SELECT value FROM json_each(?1));
