var i: integer;
function twice(k: integer): integer;
begin
  return 2 * k;
end;
begin
  i++;
  if (i != 2) && !odd(i % 2) then writeln(twice(i));
end.
