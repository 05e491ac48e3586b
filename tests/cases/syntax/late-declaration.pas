begin
  var i: integer;
  i := 1;
end.
