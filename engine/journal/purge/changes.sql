UPDATE batches SET state = 'final'
  WHERE id IN (SELECT batch FROM changes WHERE memory_id IN (SELECT value FROM json_each(?1)))
  AND NOT EXISTS (SELECT 1 FROM changes WHERE batch = batches.id AND memory_id NOT IN (SELECT value FROM json_each(?1)));
DELETE FROM changes WHERE memory_id IN (SELECT value FROM json_each(?1));
DELETE FROM trash WHERE memory_id IN (SELECT value FROM json_each(?1));
DELETE FROM uses WHERE memory_id IN (SELECT value FROM json_each(?1));
