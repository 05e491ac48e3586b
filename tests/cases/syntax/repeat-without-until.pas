var i: integer;
begin
  repeat
    inc(i);
  writeln(i);
end.
