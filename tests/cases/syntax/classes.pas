type
  horse = class(TObject)
    x: integer;
  end;
begin
end.
