program demo;
const dx: array[1..4] integer = (1, 2, 2, 1);
  n, m: integer;
begin
end.
