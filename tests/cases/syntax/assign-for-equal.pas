const n := 3;
begin
  if n := 3 then writeln(n)
end.
