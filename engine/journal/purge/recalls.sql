DELETE FROM injections WHERE memory_id IN (SELECT value FROM json_each(?1));
